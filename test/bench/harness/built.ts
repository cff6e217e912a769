/** The URL of one of the built package's entries. */
export const built = (name: string): string => new URL(`../../../dist/${name}.js`, import.meta.url).href;
