/**
 * Messages between the guest's thread and the main one. A running guest never returns to its event
 * loop, so whatever needs one, such as a terminal or a protocol, is a service on the main thread.
 * The guest's side waits and polls on counters in shared memory.
 */
import {
  MessageChannel,
  type MessagePort,
  parentPort,
  receiveMessageOnPort,
  type Worker,
} from "node:worker_threads";

// The words of the shared memory.
const INTERRUPTED = 0;
const TO_GUEST = 1;
const TO_SERVICE = 2;
const WORDS = 3;

/** A guest that is this many messages ahead of the service waits for it. */
const MAX_BACKLOG = 1000;

/** What the guest's thread posts to `launch`, which hands it to the bundle's `serve`. */
export interface ServiceRequest {
  readonly bundle: string;
  readonly port: MessagePort;
  readonly words: Int32Array;
}

export interface Service {
  serve(request: ServiceRequest, guest: Worker): void;
}

/** The guest's end. */
export class LinkToService<Sent, Received> {
  private readonly port: MessagePort;
  private readonly words = new Int32Array(
    new SharedArrayBuffer(WORDS * Int32Array.BYTES_PER_ELEMENT),
  );

  constructor(bundle: string) {
    const { port1, port2 } = new MessageChannel();
    this.port = port1;
    const request: ServiceRequest = { bundle, port: port2, words: this.words };
    parentPort!.postMessage(request, [port2]);
  }

  send(message: Sent): void {
    Atomics.wait(this.words, TO_SERVICE, MAX_BACKLOG);
    this.port.postMessage(message);
    Atomics.add(this.words, TO_SERVICE, 1);
  }

  hasMessage(): boolean {
    return Atomics.load(this.words, TO_GUEST) > 0;
  }

  /** Waits until there is a message, or for so many milliseconds. */
  awaitMessage(milliseconds: number): void {
    Atomics.wait(this.words, TO_GUEST, 0, milliseconds);
  }

  /** Waits for the next message. */
  receive(): Received {
    while (!this.hasMessage()) this.awaitMessage(Infinity);
    Atomics.sub(this.words, TO_GUEST, 1);
    return receiveMessageOnPort(this.port)!.message as Received;
  }

  /** For `Safepoints.add`: it is set by an interrupt, until that is taken. */
  get signal(): Int32Array {
    return this.words;
  }

  /** Whether the service has called `interrupt` since this was last asked. */
  takeInterrupt(): boolean {
    return Atomics.exchange(this.words, INTERRUPTED, 0) !== 0;
  }
}

/** The service's end. */
export class LinkToGuest<Sent, Received> {
  private readonly port: MessagePort;
  private readonly words: Int32Array;

  constructor(
    { port, words }: ServiceRequest,
    private readonly onMessage: (message: Received) => void,
  ) {
    this.port = port;
    this.words = words;
    port.on("message", (message) => this.deliver(message));
  }

  send(message: Sent): void {
    this.port.postMessage(message);
    Atomics.add(this.words, TO_GUEST, 1);
    Atomics.notify(this.words, TO_GUEST);
  }

  /** Tells whether the guest had taken the last interrupt. */
  interrupt(): boolean {
    return Atomics.exchange(this.words, INTERRUPTED, 1) === 0;
  }

  /** Delivers at once what the guest has sent. */
  drain(): void {
    for (let next; (next = receiveMessageOnPort(this.port));) this.deliver(next.message);
  }

  private deliver(message: Received): void {
    this.onMessage(message);
    if (Atomics.sub(this.words, TO_SERVICE, 1) === MAX_BACKLOG) {
      Atomics.notify(this.words, TO_SERVICE);
    }
  }
}
