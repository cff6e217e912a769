// The browser of the console's tests and of its benchmark.
import { type Browser, chromium, type Page } from "playwright-core";
import { obtainChromium } from "../scripts/chromium.ts";

export type { Browser, Page };

export const launch = (): Promise<Browser> =>
  chromium.launch({ executablePath: obtainChromium(), args: ["--disable-gpu", "--disable-quic"] });
