// The discovery half of the NATS service protocol, which `nats micro` speaks. The official library is not used
// because it answers to any reply subject, and so would publish anywhere with the kernel's rights.
import { nuid } from "@nats-io/transport-node";
import { BUS_VERSION, ENDPOINT_NAMES, type EndpointName, SERVICE_NAME, type Subjects } from "@postern/protocol/bus";

interface Tally {
  num_requests: number;
  num_errors: number;
  last_error: string;
  /** In nanoseconds. */
  processing_time: number;
}

export class Discovery {
  readonly #id = nuid.next();
  readonly #started = new Date().toISOString();
  readonly #subjects: Subjects;
  readonly #tallies = new Map<EndpointName, Tally>(
    ENDPOINT_NAMES.map((name) => [name, { num_requests: 0, num_errors: 0, last_error: "", processing_time: 0 }]),
  );

  constructor(subjects: Subjects) {
    this.#subjects = subjects;
  }

  /** Every role can read the tallies, so they hold an error's code and not its message. */
  count(name: EndpointName, elapsedMs: number, errorCode: string | undefined): void {
    const tally = this.#tallies.get(name) as Tally;
    tally.num_requests++;
    tally.processing_time += Math.round(elapsedMs * 1e6);
    if (errorCode === undefined) return;
    tally.num_errors++;
    tally.last_error = errorCode;
  }

  /** Each subject to listen on, with what to answer there. */
  answers(): [subject: string, answer: () => object][] {
    const identity = {
      name: SERVICE_NAME,
      id: this.#id,
      version: BUS_VERSION,
      metadata: { prefix: this.#subjects.prefix },
    };
    const verbs: Record<string, () => object> = {
      ping: () => ({}),
      info: () => ({ description: "Runs scripts, and takes decisions on their writes.", endpoints: this.#endpoints() }),
      stats: () => ({
        started: this.#started,
        endpoints: this.#endpoints((tally) => ({
          ...tally,
          average_processing_time: Math.round(tally.processing_time / Math.max(tally.num_requests, 1)),
        })),
      }),
    };
    return Object.entries(verbs).flatMap(([verb, details]) =>
      ["", `.${SERVICE_NAME}`, `.${SERVICE_NAME}.${this.#id}`].map((scope): [string, () => object] => [
        `$SRV.${verb.toUpperCase()}${scope}`,
        () => ({ type: `io.nats.micro.v1.${verb}_response`, ...identity, ...details() }),
      ]),
    );
  }

  #endpoints(more?: (tally: Tally) => object): object[] {
    return [...this.#tallies].map(([name, tally]) => ({
      name: name.replace(".", "-"),
      subject: this.#subjects.endpoint(name),
      queue_group: SERVICE_NAME,
      ...more?.(tally),
    }));
  }
}
