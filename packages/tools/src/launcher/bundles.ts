import { join } from "node:path";

/** The file of one of the bundles that scripts/bundle.js makes. They all lie in one folder. */
export function bundlePath(name: string): string {
  return join(__dirname, `${name}.js`);
}

/** Loads a tool at the moment it is needed, so that other runs do not pay for it. */
export function loadBundle<Exports>(name: string): Exports {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- See above.
  return require(bundlePath(name)) as Exports;
}
