// The browser's storage, which may be full, or barred as in some private windows.

const PREFIX = "wolf.";

class Shelf {
  constructor(private readonly storage: () => Storage) {}

  get(key: string): string | null {
    return this.attempt((storage) => storage.getItem(PREFIX + key)) ?? null;
  }

  /** Whether the browser kept it. Null takes it away. */
  set(key: string, value: string | null): boolean {
    const isKept = this.attempt((storage) => {
      if (value === null) storage.removeItem(PREFIX + key);
      else storage.setItem(PREFIX + key, value);
      return true;
    });
    return isKept ?? false;
  }

  /** What follows `start` in each key that begins so. */
  keysAfter(start: string): string[] {
    const keys = this.attempt((storage) => Object.keys(storage)) ?? [];
    return keys.filter((key) => key.startsWith(PREFIX + start)).map((key) => key.slice((PREFIX + start).length));
  }

  private attempt<Result>(use: (storage: Storage) => Result): Result | undefined {
    try {
      return use(this.storage());
    } catch {
      return undefined;
    }
  }
}

/** Shared by all tabs, and kept for good. */
export const lasting = new Shelf(() => localStorage);
/** This tab's own, which survives a reload. */
export const ofTab = new Shelf(() => sessionStorage);
