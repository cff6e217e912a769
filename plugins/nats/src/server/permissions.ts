// NATS does not check a request's reply subject against the sender's permissions, and JetStream answers wherever it
// is told to. So each role has an account of its own, which a reply cannot leave, and imports what the role may use.
import { type Area, ENDPOINT_NAMES, ENDPOINTS, encodeToken, partAddress, Subjects } from "@postern/protocol/bus";

export const ROLES = ["kernel", "caller", "approver", "observer", "surface"] as const;
export type Role = (typeof ROLES)[number];

export interface BusUser {
  role: Role;
  user: string;
  /** Plain, or a bcrypt hash. */
  password: string;
  /** The one principal that a caller speaks as. "local" when left out. */
  principal?: string;
  /** The one chat surface that a surface speaks as. "default" when left out. */
  surface?: string;
}

const KERNEL_ACCOUNT = "POSTERN";
const DISCOVERY = "$SRV.>";

/** The `accounts` block of a server's configuration, for these users. */
export function accountsConfig(users: readonly BusUser[], prefix?: string): string {
  const subjects = new Subjects(prefix);
  const from = (subject: string): string => `{ account: ${KERNEL_ACCOUNT}, subject: ${quote(subject)} }`;
  const kernel = account(KERNEL_ACCOUNT, [
    "jetstream: enabled",
    ...list(
      "users",
      users.filter(({ role }) => role === "kernel").map((user) => `{ ${login(user)} }`),
    ),
    ...list("exports", exportsOf(subjects)),
  ]);
  const others = users.flatMap((user) => {
    if (user.role === "kernel") return [];
    const services = servicesOf(user, subjects);
    const toasts = ["approver", "observer"].includes(user.role) ? [subjects.toasts()] : [];
    const imports = services.map((subject) => `{ service: ${from(subject)} }`);
    imports.push(...toasts.map((subject) => `{ stream: ${from(subject)} }`));
    const permissions = [
      ...list("publish", services.map(quote)),
      `subscribe: [${["_INBOX.>", ...toasts].map(quote).join(", ")}]`,
    ];
    return account(`${KERNEL_ACCOUNT}_${encodeToken(user.user)}`, [
      `users: [{ ${login(user)}, permissions: {`,
      ...indent(permissions),
      "} }]",
      ...list("imports", imports),
    ]);
  });
  return ["accounts {", ...indent([...kernel, ...others]), "}", ""].join("\n");
}

/** All that a user may send to. */
function servicesOf({ role, principal = "local", surface = "default" }: BusUser, subjects: Subjects): string[] {
  if (role === "surface") return [`${subjects.chat(surface)}.>`];
  const area = (wanted: Area, access: "read" | "write"): string[] => {
    const names = ENDPOINT_NAMES.filter((name) => ENDPOINTS[name].area === wanted);
    const shelf = subjects.shelf(wanted, principal);
    return [
      ...names.map((name) => subjects.endpoint(name, principal)),
      partAddress(shelf, ">"),
      ...(access === "write" ? [`${shelf.subject}.>`] : []),
    ];
  };
  if (role === "caller") return [DISCOVERY, ...area("caller", "write")];
  const stream = subjects.eventStream;
  return [
    DISCOVERY,
    "$JS.API.INFO",
    "$JS.API.STREAM.NAMES",
    `$JS.API.STREAM.INFO.${stream}`,
    `$JS.API.CONSUMER.CREATE.${stream}`,
    ...["CREATE", "DURABLE.CREATE", "INFO", "DELETE", "MSG.NEXT"].map((verb) => `$JS.API.CONSUMER.${verb}.${stream}.>`),
    `$JS.ACK.${stream}.>`,
    partAddress(subjects.eventShelf, ">"),
    partAddress(subjects.shelf("toasts"), ">"),
    ...area("runs", "read"),
    ...(role === "approver" ? area("approvals", "write") : []),
  ];
}

function exportsOf(subjects: Subjects): string[] {
  return [
    `{ service: "$JS.API.>", response_type: stream }`,
    `{ service: "$JS.ACK.>" }`,
    `{ service: ${quote(DISCOVERY)}, response_type: stream }`,
    `{ service: ${quote(`${subjects.prefix}.>`)}, response_threshold: "1h" }`,
    `{ stream: ${quote(subjects.toasts())} }`,
  ];
}

function login({ user, password }: BusUser): string {
  return `user: ${quote(user)}, password: ${quote(password)}`;
}

function account(name: string, lines: string[]): string[] {
  return [`${quote(name)} {`, ...indent(lines), "}"];
}

function list(name: string, items: string[]): string[] {
  return [`${name}: [`, ...indent(items), "]"];
}

function indent(lines: string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

function quote(text: string): string {
  return JSON.stringify(text);
}
