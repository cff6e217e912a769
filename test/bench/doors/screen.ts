// The console in a browser, as its operator works it.
import { ok } from "node:assert/strict";
import { randomUUID } from "node:crypto";
import type { Browser, Page } from "../../browser.ts";

export interface Screen {
  page: Page;
  /** Loads the page anew. */
  load(hash: string): Promise<void>;
  /** Into the page's text area. Chromium takes seconds to type in a few thousand lines, on any page. */
  paste(text: string): Promise<void>;
  /** Resolves once an element that holds the text has been painted. Playwright's own waits look too seldom. */
  shows(selector: string, text?: unknown): Promise<void>;
  /** Waits for it as `shows` does, and then clicks it. */
  press(selector: string, text?: unknown): Promise<void>;
}

export async function openScreen(browser: Browser, link: string): Promise<Screen> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, permissions: ["clipboard-write"] });
  await page.goto(link);
  async function find(selector: string, text: unknown, then: string): Promise<void> {
    // The page's code is text here, since this project has no types of the DOM.
    const found = await page.evaluate(`(async (selector, text) => {
      for (const end = Date.now() + 30000; Date.now() < end; await new Promise(requestAnimationFrame)) {
        const element = [...document.querySelectorAll(selector)].find((it) => it.textContent.includes(text));
        if (element) return ${then}, true;
      }
    })(...${JSON.stringify([selector, `${text ?? ""}`])})`);
    ok(found, `The page shows no ${selector} ${text ?? ""}, but:\n${found || (await page.innerText("body"))}`);
  }
  return {
    page,
    // A new query makes it a load, and not a move within the page.
    load: async (hash) => void (await page.goto(`${new URL(link).origin}/?${randomUUID()}#${hash}`)),
    async paste(text) {
      await page.evaluate(`navigator.clipboard.writeText(${JSON.stringify(text)})`);
      await page.press("textarea", "Control+A");
      await page.press("textarea", "Control+V");
    },
    shows: (selector, text) =>
      find(selector, text, "await new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)))"),
    press: (selector, text) => find(selector, text, "element.click()"),
  };
}

export async function say({ page, press }: Screen, text: string): Promise<void> {
  await page.fill("textarea", text);
  await press("[aria-label=Send]:enabled");
}
