/** Gives the value that was made for a key, or makes it. Only the latest `size` are kept. */
export function createMemo<Value>(size: number): (key: string, make: () => Value) => Value {
  const values = new Map<string, Value>();
  return (key, make) => {
    if (values.has(key)) return values.get(key) as Value;
    const value = make();
    if (values.size >= size) values.delete(values.keys().next().value as string);
    values.set(key, value);
    return value;
  };
}
