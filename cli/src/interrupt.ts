export const EXIT_CODES = { SIGINT: 130, SIGTERM: 143 };

/**
 * Takes over SIGINT and SIGTERM. The first aborts the returned signal, with the conventional exit code as its
 * reason. The second ends the process at once.
 */
export function catchInterrupts(): AbortSignal {
  const controller = new AbortController();
  for (const [name, code] of Object.entries(EXIT_CODES)) {
    process.on(name, () => (controller.signal.aborted ? process.exit(code) : controller.abort(code)));
  }
  return controller.signal;
}
