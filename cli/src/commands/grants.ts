import { escapeLine, toJson } from "@postern/protocol";
import { type AdminFlags, withAdmin } from "../admin.ts";
import { EXIT, UsageError } from "../exit.ts";
import { commandLine } from "../terminal/command-line.ts";
import { table } from "../terminal/layout.ts";
import { print } from "../terminal/print.ts";

export function list(flags: AdminFlags): Promise<number> {
  return withAdmin(flags, async (admin) => {
    const grants = await admin.approvals.grants({ principal: flags.principal });
    const rows = grants.map((grant) => [
      grant.id,
      grant.principal,
      grant.tool,
      grant.by,
      grant.grantedAt,
      grant.summary,
    ]);
    if (flags.json) print(toJson(grants));
    else if (grants.length === 0) print("There are no grants.");
    else print(table([["GRANT", "PRINCIPAL", "TOOL", "BY", "SINCE", "ACTION"], ...rows]));
    return EXIT.ok;
  });
}

export function revoke(flags: AdminFlags, id: string): Promise<number> {
  return withAdmin(flags, async (admin) => {
    if (!(await admin.approvals.revoke(id))) {
      throw new UsageError(`There is no grant "${id}". List them with: ${commandLine(flags, "approvals", "grants")}`);
    }
    print(flags.json ? toJson({ id, revoked: true }) : `${escapeLine(id)}: revoked. The action asks again.`);
    return EXIT.ok;
  });
}
