import { globSource } from "./glob.ts";

export const defaultCredentialFiles: readonly string[] = Object.freeze([
  ".env",
  ".env.*",
  "!.env.{example,sample,template}",
  ".envrc",
  ".{ssh,gnupg,aws,azure,kube}",
  ".config/{gcloud,gh}",
  ".docker/config.json",
  ".cargo/credentials{,.toml}",
  ".{npmrc,yarnrc.yml,pypirc,netrc,pgpass,vault-token,git-credentials}",
  ".git/**/config",
  "*.{pem,key,p12,pfx,jks,keystore,ppk,creds,tfstate,tfstate.backup}",
  "id_{rsa,dsa,ecdsa,ed25519}{,_*}",
  "!id_*.pub",
]);

/** Protected whether they exist or not: writing one would take over the kernel's next start. */
const KERNEL_FILES = namePattern([".postern", "postern.config.*"]);
const GIT_FOLDER = namePattern([".git"]);

export const PRIVATE = "is private to Postern, and no file tool reaches it";

/** Says why an entry is out of reach, if it is. It judges the end of a root-relative path, not the folders above. */
export type NameRule = (path: string, access: "read" | "write") => string | undefined;

export function nameRule(credentialFiles: readonly string[]): NameRule {
  const credentials = namePattern(credentialFiles.filter((glob) => !glob.startsWith("!")));
  const exceptions = namePattern(credentialFiles.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1)));
  return (path, access) => {
    const folded = fold(path);
    if (KERNEL_FILES.test(folded)) return PRIVATE;
    if (credentials.test(folded) && !exceptions.test(folded)) {
      return "may hold credentials, and no file tool reaches it (see the workspace's credentialFiles option)";
    }
    if (access === "write" && GIT_FOLDER.test(folded)) return "cannot be written: what is in .git can run as code";
    return undefined;
  };
}

/** Gives one spelling to all that some file system takes for the same name. */
export function fold(path: string): string {
  if (/^[ -~]*$/.test(path)) return path.toLowerCase();
  return path
    .replace(/\p{Default_Ignorable_Code_Point}/gu, "")
    .toLowerCase()
    .toUpperCase()
    .toLowerCase()
    .normalize("NFC");
}

/** These globs are the host's own, so the backtracking engine may run them. */
function namePattern(globs: readonly string[]): RegExp {
  const sources = globs.map((glob) => globSource(fold(glob).replace(/\/(?:\*\*)?$/, "")));
  return new RegExp(`(?:^|/)(?:${sources.join("|") || "(?!)"})$`, "su");
}
