const KEY = "postern.theme";
const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

export function applyTheme(): void {
  document.documentElement.style.colorScheme = localStorage.getItem(KEY) ?? "";
}

/** Goes from the system's theme to the other one, and back. */
export function switchTheme(): void {
  const system = systemIsDark.matches ? "dark" : "light";
  if ((localStorage.getItem(KEY) ?? system) !== system) localStorage.removeItem(KEY);
  else localStorage.setItem(KEY, system === "dark" ? "light" : "dark");
  applyTheme();
}
