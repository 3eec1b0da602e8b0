/** Keeps this process from ending while it waits for something that would not, such as an unreferenced child. */
export function keepingAlive<T>(awaited: Promise<T>): Promise<T> {
  const timer = setInterval(() => {}, 2 ** 30);
  return awaited.finally(() => clearInterval(timer));
}
