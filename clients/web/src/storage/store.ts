// Versioned JSON in `localStorage`, which may be blocked, full, or written by anything else.

const VERSION = 1;
const listeners = new Set<() => void>();

/** What `key` holds; undefined if that is nothing, or not in this format. */
export function read<Value>(key: string): Value | undefined {
  try {
    const stored = JSON.parse(localStorage.getItem(key) ?? "{}");
    return stored.version === VERSION ? stored : undefined;
  } catch {
    return undefined;
  }
}

/** False if storage is blocked or full. */
export function write(key: string, value: object): boolean {
  try {
    localStorage.setItem(key, JSON.stringify({ version: VERSION, ...value }));
  } catch {
    return false;
  }
  // The browser tells only the other tabs, and this page may hold a second component.
  queueMicrotask(() => {
    for (const listener of listeners) listener();
  });
  return true;
}

/** Calls `listener` whenever storage may have changed, until `signal` aborts. */
export function onChange(listener: () => void, signal: AbortSignal): void {
  listeners.add(listener);
  signal.addEventListener("abort", () => listeners.delete(listener));
  addEventListener("storage", listener, { signal });
  // A page that was frozen, or kept for the Back button, has missed those events.
  addEventListener("pageshow", listener, { signal });
  document.addEventListener("visibilitychange", listener, { signal });
}
