import type { VNode } from "preact";
import { signIn, tokenRefused } from "./link/token.ts";
import { Brand, Notice } from "./parts/layout.tsx";

export function SignIn(): VNode {
  return (
    <main class="sign-in">
      <form
        class="card stack"
        onSubmit={(event) => {
          event.preventDefault();
          const given = `${new FormData(event.currentTarget).get("token")}`.trim();
          // The whole link does as well as its token.
          signIn(given.replace(/^.*#token=/, ""));
        }}
      >
        <Brand />
        <p class="muted">
          Open the link that <code>postern serve</code> printed, or paste the console's token.
        </p>
        {tokenRefused.value && <Notice tone="error">The server refused that token.</Notice>}
        <input name="token" type="password" aria-label="Token" placeholder="Token" autocomplete="off" required />
        <button type="submit" class="primary">
          Open the console
        </button>
      </form>
    </main>
  );
}
