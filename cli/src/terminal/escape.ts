export { escapeLine, escapeText, toJson, toVisibleJson } from "@postern/protocol";
