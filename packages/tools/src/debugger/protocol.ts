import { DebugSession } from "@vscode/debugadapter";
import type { DebugProtocol } from "@vscode/debugprotocol";

/** A launch configuration. */
export interface LaunchArguments extends DebugProtocol.LaunchRequestArguments {
  readonly program?: string;
  readonly args?: readonly string[];
  readonly cwd?: string;
  readonly stopOnEntry?: boolean;
}

/** Why a request cannot be met, in words for the user. */
export class Refusal extends Error {}

export class ProtocolSession extends DebugSession {
  protected refuse(response: DebugProtocol.Response, reason: string): void {
    // As a variable, since braces in a format are placeholders.
    const error = { id: 1, format: "{_reason}", variables: { _reason: reason } };
    this.sendErrorResponse(response, error);
  }
}
