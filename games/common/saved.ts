// Browsers that block storage throw on any use of it. The games then simply remember nothing.

export function loadNumber(key: string): number {
  try {
    return Number(localStorage.getItem(`gunnery.${key}`)) || 0;
  } catch {
    return 0;
  }
}

export function saveNumber(key: string, value: number): void {
  try {
    localStorage.setItem(`gunnery.${key}`, String(value));
  } catch {
    // See above.
  }
}
