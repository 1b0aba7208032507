/** Generated code hands its IR to the runtime, where it waits, undecoded, for the compiler. */

/** The IR of one project. Its format is the business of the generator and the compiler. */
export interface IrModule {
  /** The version of Perigord that generated it. */
  readonly version: string;
  readonly load: () => unknown;
}

const modules: IrModule[] = [];

export function registerIr(module: IrModule): void {
  modules.push(module);
}

export function registeredIr(): readonly IrModule[] {
  return modules;
}
