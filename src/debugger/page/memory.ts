// Small conveniences that the browser keeps. Where it forbids storage they are simply forgotten.

type Area = 'localStorage' | 'sessionStorage';

export function remember(area: Area, key: string, value: string): void {
  try {
    window[area].setItem(key, value);
  } catch {}
}

export function recall(area: Area, key: string): string | undefined {
  try {
    return window[area].getItem(key) ?? undefined;
  } catch {
    return undefined;
  }
}
