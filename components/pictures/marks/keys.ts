/** Makes React keys unique. On a simulated clock two marks can agree even in their time, and React would leave one behind. */
export function keyMaker(): (name: string) => string {
  const seen = new Map<string, number>();
  return (name) => {
    const earlier = seen.get(name) ?? 0;
    seen.set(name, earlier + 1);
    return `${name}:${earlier}`;
  };
}
