// Obtains the Chromium that the console's tests drive, and prints its path. It needs no root.
import { execFileSync } from "node:child_process";
import { existsSync, globSync, renameSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { TOOLCHAIN, unpackPackages } from "./apt.ts";

const NAMES = ["chromium", "chromium-browser", "google-chrome"];
const FETCHED = join(TOOLCHAIN, "chromium");
const FONTS = `<fontconfig><dir prefix="relative">usr/share/fonts</dir><cachedir prefix="xdg">fontconfig</cachedir></fontconfig>`;

export function obtainChromium(): string {
  const { POSTERN_CHROMIUM: chosen, PATH = "" } = process.env;
  if (chosen && !existsSync(chosen)) throw new Error(`POSTERN_CHROMIUM is ${chosen}, and there is no such file.`);
  const onPath = NAMES.flatMap((name) => PATH.split(delimiter).map((folder) => join(folder, name)));
  const found = chosen || onPath.find((file) => existsSync(file));
  if (found !== undefined) return found;
  if (!existsSync(FETCHED)) fetchPackages();
  return join(FETCHED, "launch");
}

function fetchPackages(): void {
  console.error("Fetching Chromium into .toolchain");
  try {
    unpackPackages(["chromium", "chromium-common", "fonts-dejavu-core"], (root) => {
      const libraries = globSync(["{usr/,}lib/*-linux-gnu/", "usr/lib/*-linux-gnu/pulseaudio/"], { cwd: root });
      const launch = [
        "#!/bin/sh",
        'root=$(dirname "$0")',
        `export LD_LIBRARY_PATH="${["usr/lib/chromium", ...libraries].map((folder) => `$root/${folder}`).join(":")}"`,
        'export FONTCONFIG_FILE="$root/fonts.conf"',
        'exec "$root/usr/lib/chromium/chromium" "$@"',
      ];
      writeFileSync(join(root, "fonts.conf"), FONTS);
      writeFileSync(join(root, "launch"), `${launch.join("\n")}\n`, { mode: 0o755 });
      execFileSync(join(root, "launch"), ["--version"], { stdio: "pipe" });
      renameSync(root, FETCHED);
    });
  } catch (cause) {
    // Another process was quicker.
    if (existsSync(FETCHED)) return;
    const advice = "Put chromium on PATH, or set POSTERN_CHROMIUM to the path of a Chromium or Chrome.";
    throw new Error(`The console's tests need Chromium, and apt could not fetch one. ${advice}`, { cause });
  }
}

if (import.meta.main) console.log(obtainChromium());
