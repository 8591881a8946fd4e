// Browsers that block storage throw on any use of it. The games then simply remember nothing.

/** Whether something is kept for good, or only while its tab is open. */
type Scope = "browser" | "tab";

const storageOf = (scope: Scope): Storage => (scope === "tab" ? sessionStorage : localStorage);

export function loadText(key: string, scope: Scope = "browser"): string {
  try {
    return storageOf(scope).getItem(`gunnery.${key}`) ?? "";
  } catch {
    return "";
  }
}

export function saveText(key: string, text: string, scope: Scope = "browser"): void {
  try {
    storageOf(scope).setItem(`gunnery.${key}`, text);
  } catch {
    // See above.
  }
}

export function loadNumber(key: string): number {
  return Number(loadText(key)) || 0;
}

export function saveNumber(key: string, value: number): void {
  saveText(key, String(value));
}
