import { randomUUID } from "node:crypto";
import { launch } from "../../browser.ts";
import { serveGateway } from "./chat.ts";
import type { Open } from "./door.ts";
import { openScreen, say } from "./screen.ts";

const RESULT = "[aria-label=Result]";

/** Of what a script may ask, it answers only a plan. */
export const webConsole: Open = async (bench, cleanUp, project) => {
  const read = await serveGateway(bench, cleanUp, project);
  const screen = await openScreen(cleanUp.use(await launch()), read("console.url"));
  const { page, load, paste, shows, press } = screen;
  return {
    async exec({ code, preview, repairs = "" }) {
      await load(`script=${repairs}`);
      await paste(code);
      await press(preview ? ".buttons :not(.primary):enabled" : ".buttons .primary:enabled");
      if (preview) await press("button:enabled", "Allow ");
      await shows(`${RESULT}, .execution .error`);
      if (await page.isVisible(RESULT)) return { value: JSON.parse(await page.innerText(RESULT)) };
      await press("summary", "Error");
      return { error: { message: await page.innerText(".error .text") } };
    },
    async tools() {
      await load("script");
      await press("summary", "What a script can call");
      await press("details .more", "Show all");
      await shows("details .code", "declare const Workspace");
      return page.innerText("details .code");
    },
    async chat(turns) {
      await load(`chat=${randomUUID()}`);
      for (const { prompt, ending } of turns) {
        await say(screen, prompt);
        await shows(".assistant", ending);
      }
    },
  };
};
