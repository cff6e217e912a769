import { useEffect, useState } from "preact/hooks";

/** Becomes true once `ms` have passed with the component shown and `restartOn` the same, and then stays so. */
export function useDelay(ms: number, restartOn?: unknown): boolean {
  const [isOver, setOver] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setOver(true), ms);
    return () => clearTimeout(timer);
  }, [restartOn]);
  return isOver;
}
