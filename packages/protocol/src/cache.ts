/** Values by text, of which only the latest `size` are kept. */
export function createCache<Value>(size: number) {
  const values = new Map<string, Value>();
  return {
    get: (key: string): Value | undefined => values.get(key),
    set(key: string, value: Value): Value {
      if (values.size >= size) values.delete(values.keys().next().value as string);
      values.set(key, value);
      return value;
    },
  };
}
