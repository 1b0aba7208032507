import type { Overload } from "perigord/runtime/internal";
import { LEAST_REQUIREMENTS } from "../ptx/emit-ptx";
import type { KernelBuiltin } from "../builtins/record";

export function describeOverload({ parameters, result }: Overload): string {
  return `(${parameters.join(", ")}) -> ${result}`;
}

/** The records as a Markdown table. */
export function builtinReference(builtins: readonly KernelBuiltin[]): string {
  const rows = builtins.map(({ name, summary, overloads, ptx, requires }) => {
    const { version, architecture } = requires ?? LEAST_REQUIREMENTS;
    return [
      `\`${name.replace("|", "\\|")}\``,
      summary,
      overloads.map((overload) => `\`${describeOverload(overload)}\``).join("<br>"),
      ptx === undefined ? "compiled from the host's code" : "PTX",
      `${version.toFixed(1)}, sm_${architecture}`,
    ];
  });
  const head = ["Builtin", "Meaning", "Overloads", "Lowering", "Needs PTX"];
  return [head, head.map(() => "---"), ...rows].map((row) => `| ${row.join(" | ")} |\n`).join("");
}

/** The records as TypeScript: an interface with one method signature for each overload. */
export function builtinDeclarations(builtins: readonly KernelBuiltin[]): string {
  const members = builtins.flatMap(({ name, summary, overloads }) => [
    `  /** ${summary} */`,
    ...overloads.map(({ parameters, result }) => {
      const list = parameters.map((type, index) => `${"abc"[index]}: ${type}`);
      return `  ${JSON.stringify(name)}(${list.join(", ")}): ${result};`;
    }),
  ]);
  return [
    'import type { int } from "perigord";\n',
    "type i32 = int & { readonly bits: 32 };",
    "type i64 = int;",
    "type f64 = number;",
    "type bool = boolean;\n",
    "export interface Builtins {",
    ...members,
    "}\n",
  ].join("\n");
}
