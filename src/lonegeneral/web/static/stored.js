// The browser's storage, which may be full or switched off. Then things last for this page only.

const fallback = new Map();

export function read(storage, key) {
  if (fallback.has(key)) return JSON.parse(fallback.get(key));
  try {
    return JSON.parse(window[storage].getItem(key));
  } catch {
    return null;
  }
}

export function write(storage, key, value) {
  fallback.delete(key);
  try {
    window[storage].removeItem(key);
    if (value !== null) window[storage].setItem(key, JSON.stringify(value));
  } catch {
    fallback.set(key, JSON.stringify(value));
  }
}

export function keys(storage) {
  try {
    return Object.keys(window[storage]);
  } catch {
    return [];
  }
}
