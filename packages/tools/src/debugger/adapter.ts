/**
 * The debug adapter. It lives on the guest's thread, and takes requests from the relay: all of them
 * while the guest is stopped or has not started, and those that are waiting while it runs.
 */
import { accessSync } from "node:fs";
import { Handles, InitializedEvent, Response, StoppedEvent } from "@vscode/debugadapter";
import type { DebugProtocol as Dap } from "@vscode/debugprotocol";
import {
  type Context,
  decodeText,
  type Node,
  type Source,
  type SourceSection,
} from "perigord/runtime/internal";
import { nameOf, sectionOf } from "../inspection/functions";
import { LinkToService } from "../io/link";
import type { Session } from "../launcher/session";
import { Breakpoints } from "./breakpoints";
import { type Controller, Debuggee, type Resumption, type Stop } from "./debuggee";
import { Evaluator, type Level } from "./evaluator";
import { type LaunchArguments, ProtocolSession, Refusal } from "./protocol";
import type { FromGuest, Printed } from "./relay";
import { Variables } from "./variables";

const THREAD = { id: 1, name: "main" };
const UNCAUGHT = "uncaught";

const CAPABILITIES: Dap.Capabilities = {
  supportsConfigurationDoneRequest: true,
  supportsConditionalBreakpoints: true,
  supportsSetVariable: true,
  supportsExceptionInfoRequest: true,
  supportsDelayedStackTraceLoading: true,
  supportsTerminateRequest: true,
  exceptionBreakpointFilters: [{ filter: UNCAUGHT, label: "Uncaught Errors", default: true }],
};

interface Program {
  readonly path: string;
  readonly context: Context;
  readonly evaluator: Evaluator;
  readonly variables: Variables;
  /** Absent if it was launched without debugging. */
  readonly debuggee: Debuggee | undefined;
}

/** Debugs one program, and returns its status. */
export function runAdapter(session: Session): number {
  return new Adapter(session).run();
}

class Adapter extends ProtocolSession implements Controller {
  private readonly link = new LinkToService<FromGuest, Dap.Request>("debug-relay");
  private readonly breakpoints: Breakpoints;
  /** The texts that are from no file. */
  private readonly texts = new Handles<Source>();
  private readonly textReferences = new Map<Source, number>();
  private program: Program | undefined;
  private isConfigured = false;
  private stopsOnErrors = true;
  private currentStop: Stop | undefined;
  private resumption: Resumption = "continue";

  /** Each takes the arguments of a request, and gives the body of its response. */
  private readonly handlers = new Map<string, (args: never) => unknown>(
    Object.entries({
      launch: this.launch,
      configurationDone: () => void (this.isConfigured = true),
      setBreakpoints: this.setBreakpoints,
      setExceptionBreakpoints: ({ filters }: Dap.SetExceptionBreakpointsArguments) =>
        void (this.stopsOnErrors = filters.includes(UNCAUGHT)),
      threads: () => ({ threads: [THREAD] }),
      pause: () => void (this.currentStop ?? this.launched().debuggee?.pause("pause")),
      continue: () => this.resume("continue"),
      next: () => this.resume("over"),
      stepIn: () => this.resume("in"),
      stepOut: () => this.resume("out"),
      stackTrace: this.stackTrace,
      scopes: ({ frameId }: Dap.ScopesArguments) => ({
        scopes: this.launched().variables.scopes(this.levelAt(frameId)),
      }),
      variables: ({ variablesReference }: Dap.VariablesArguments) => ({
        variables: this.launched().variables.list(variablesReference),
      }),
      setVariable: ({ variablesReference, name, value }: Dap.SetVariableArguments) =>
        this.launched().variables.assign(variablesReference, name, value),
      evaluate: this.evaluate,
      exceptionInfo: this.exceptionInfo,
      source: ({ sourceReference }: Dap.SourceArguments) => {
        const source = this.textAt(sourceReference);
        return { content: source.display(source.text) };
      },
    }),
  );

  constructor(private readonly session: Session) {
    super(true);
    this.breakpoints = new Breakpoints(session.language);
    this.onDidSendMessage((message) => this.link.send(message as FromGuest));
    // Standard output is the protocol's, so an interpreter's own `console.log` must not reach it.
    session.output.write = (text) => this.print("stdout", text);
  }

  run(): number {
    while (this.program === undefined || !this.isConfigured)
      this.handleMessage(this.link.receive());
    const { context, path, debuggee } = this.program;
    return (
      this.session.runScriptFlags(context) ??
      this.session.runFile(context, path, (error) => {
        if (this.stopsOnErrors) debuggee?.stopAfter(error);
      })
    );
  }

  onStop(stop: Stop): Resumption {
    const event: Dap.StoppedEvent = new StoppedEvent(stop.reason, THREAD.id);
    event.body.text = stop.error && this.decode(stop.error.message);
    event.body.hitBreakpointIds = stop.breakpoints?.map(({ id }) => id);
    event.body.allThreadsStopped = true;
    this.launched().context.io.flush();
    this.currentStop = stop;
    this.sendEvent(event);
    while (this.currentStop !== undefined) this.handleMessage(this.link.receive());
    this.launched().variables.reset();
    return this.resumption;
  }

  poll(): void {
    while (this.link.hasMessage()) this.handleMessage(this.link.receive());
  }

  warn(message: string): void {
    this.print("console", `${message}\n`);
  }

  protected override dispatchRequest(request: Dap.Request): void {
    if (request.command === "initialize") {
      // The library reads how the client counts, but lacks the protocol's default for paths.
      const args = { pathFormat: "path", ...request.arguments };
      return super.dispatchRequest({ ...request, arguments: args });
    }
    const response: Dap.Response = new Response(request);
    try {
      const handler = this.handlers.get(request.command);
      if (handler === undefined) throw new Refusal(`"${request.command}" is not supported.`);
      response.body = handler.call(this, (request.arguments ?? {}) as never);
    } catch (error) {
      return this.refuse(response, (error as Error).message);
    }
    this.sendResponse(response);
  }

  protected override initializeRequest(response: Dap.InitializeResponse): void {
    this.sendResponse({ ...response, body: CAPABILITIES });
    this.sendEvent(new InitializedEvent());
  }

  private onInterrupt(location: Node): void {
    const { evaluator, debuggee } = this.launched();
    this.link.takeInterrupt();
    if (evaluator.isRunning) return evaluator.checkDeadline();
    this.poll();
    debuggee?.onSafepoint(location);
  }

  private launch({ program, args, noDebug, stopOnEntry }: LaunchArguments): void {
    const { session } = this;
    const path = program ?? session.settings.file;
    if (this.program !== undefined) throw new Refusal("A program is already launched.");
    if (path === undefined) throw new Refusal('The launch configuration needs a "program".');
    accessSync(path);
    const context = session.createContext(path, args ?? session.settings.args, {
      io: {
        write: (text) => this.print("stdout", text),
        writeError: (text) => this.print("stderr", text),
      },
    });
    const inspector = context.language.createInspector();
    const evaluator = new Evaluator(context, inspector);
    const debuggee = noDebug ? undefined : new Debuggee(context, this.breakpoints, evaluator, this);
    if (stopOnEntry) debuggee?.pause("entry");
    context.safepoints.add((location) => this.onInterrupt(location), this.link.signal);
    const variables = new Variables(inspector, evaluator);
    this.program = { path, context, evaluator, variables, debuggee };
  }

  private setBreakpoints(args: Dap.SetBreakpointsArguments): Dap.SetBreakpointsResponse["body"] {
    const { path, sourceReference } = args.source;
    const requests = (args.breakpoints ?? []).map(({ line, column, condition }) => ({
      line: this.convertClientLineToDebugger(line),
      column: column === undefined ? undefined : this.convertClientColumnToDebugger(column),
      condition,
    }));
    const where = sourceReference ? this.textAt(sourceReference) : path!;
    const breakpoints = this.breakpoints.set(where, requests).map(({ id, sections }, index) => {
      const message = "No statement is at or after this line.";
      if (sections.length === 0) return { id, verified: false, source: args.source, message };
      const { line, column } = this.positionOf(sections[0]);
      // An editor that is told a column narrows the breakpoint to it.
      const narrowed = requests[index].column === undefined ? {} : { column };
      return { id, verified: true, source: args.source, line, ...narrowed };
    });
    this.program?.debuggee?.placeProbes();
    return { breakpoints };
  }

  private resume(resumption: Resumption): Dap.ContinueResponse["body"] {
    this.stopped();
    this.currentStop = undefined;
    this.resumption = resumption;
    return { allThreadsContinued: true };
  }

  private stackTrace(args: Dap.StackTraceArguments): Dap.StackTraceResponse["body"] {
    const { levels } = this.stopped();
    const start = args.startFrame ?? 0;
    const wanted = levels.slice(start, args.levels ? start + args.levels : undefined);
    const stackFrames = wanted.map(({ frame: { root }, location }, index) => {
      const section = location.getSourceSection() ?? sectionOf(root)!;
      const source = this.describeSource(section.source);
      return { id: start + index + 1, name: nameOf(root), source, ...this.positionOf(section) };
    });
    return { stackFrames, totalFrames: levels.length };
  }

  private evaluate({ expression, frameId }: Dap.EvaluateArguments): Dap.EvaluateResponse["body"] {
    const { evaluator, variables } = this.launched();
    const level = frameId === undefined ? undefined : this.levelAt(frameId);
    const shown = variables.show(evaluator.evaluate(expression, level), level);
    return { result: shown.value, variablesReference: shown.variablesReference };
  }

  private exceptionInfo(): Dap.ExceptionInfoResponse["body"] {
    const { error } = this.stopped();
    if (error === undefined) throw new Refusal("The program has not stopped for an error.");
    return {
      exceptionId: "Error",
      description: this.decode(error.message),
      breakMode: "unhandled",
    };
  }

  private positionOf({ line, displayColumn }: SourceSection): { line: number; column: number } {
    return {
      line: this.convertDebuggerLineToClient(line),
      column: this.convertDebuggerColumnToClient(displayColumn),
    };
  }

  private describeSource(source: Source): Dap.Source {
    const name = source.display(source.name);
    if (source.path !== undefined) return { name, path: source.path };
    if (!this.textReferences.has(source))
      this.textReferences.set(source, this.texts.create(source));
    return { name, sourceReference: this.textReferences.get(source) };
  }

  private textAt(reference: number): Source {
    return this.texts.get(reference) ?? missing("There is no such source.");
  }

  private levelAt(frameId: number): Level {
    return this.stopped().levels[frameId - 1] ?? missing("There is no such frame.");
  }

  private launched(): Program {
    return this.program ?? missing("No program is launched.");
  }

  private stopped(): Stop {
    return this.currentStop ?? missing("The program is not stopped.");
  }

  private print(category: Printed["category"], text: string): void {
    this.link.send({ type: "printed", category, text });
  }

  private decode(text: string): string {
    return decodeText(text, this.session.language.encoding);
  }
}

function missing(reason: string): never {
  throw new Refusal(reason);
}
