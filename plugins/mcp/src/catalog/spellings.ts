// The keys under which a script finds a server or a tool.
import { isIdentifier, isReservedMember, methodName } from "@postern/kernel";

/**
 * Each name's keys, the one to declare first. A name always means itself. Its camel-cased and underscored forms are
 * added where no other name could mean them too. The result does not depend on the order of the names.
 */
export function spellingsOf(names: readonly string[]): Map<string, string[]> {
  const claims = new Map<string, number>();
  const wishes = names.toSorted().map((name): [string, string[]] => {
    const underscored = name.replace(/[^\p{ID_Continue}$]+/gu, "_").replace(/^(?![\p{ID_Start}_$])/u, "_");
    const forms = [methodName(underscored), underscored];
    const keys = [...new Set(isIdentifier(name) ? [name, ...forms] : [...forms, name])];
    for (const key of keys) claims.set(key, (claims.get(key) ?? 0) + 1);
    return [name, keys.filter((key) => !isReservedMember(key))];
  });
  return new Map(
    wishes.map(([name, keys]) => {
      const own = keys.filter((key) => key === name || claims.get(key) === 1);
      if (isReservedMember(name)) {
        let key = `${name}_`;
        while (claims.has(key)) key += "_";
        claims.set(key, 1);
        own.unshift(key);
      }
      return [name, own];
    }),
  );
}
