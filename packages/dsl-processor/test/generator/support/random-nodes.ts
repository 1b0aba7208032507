/** Random node declarations: as data for the model, and as TypeScript for the generator. */
import fc from "fast-check";

export const TYPES = [
  "int",
  "number",
  "bigint",
  "string",
  "int | string",
  '"a"',
  "Celsius",
  "unknown",
] as const;

export interface RandomSpecialization {
  name: string;
  types: (typeof TYPES)[number][];
  /** Each holds for about half of all pairs of values. */
  guards: { salt: number; form: "literal" | "method" | "negated" | "default" }[];
  cache: "none" | "single" | "keyed" | "if present";
  limit: number | undefined;
  assumption: "none" | "node" | "cached";
  throws: boolean;
  replaces: string[];
  order: number | undefined;
}

export interface RandomNode {
  name: string;
  specializations: RandomSpecialization[];
  hasFallback: boolean;
}

const rarely = <T>(arbitrary: fc.Arbitrary<T>) =>
  fc.oneof({ arbitrary: fc.constant(undefined), weight: 5 }, arbitrary);

const specialization = fc.record({
  types: fc.array(fc.constantFrom(...TYPES, "unknown", "unknown", "bigint"), {
    minLength: 2,
    maxLength: 2,
  }),
  guards: fc.array(
    fc.record({
      salt: fc.nat(3),
      form: fc.constantFrom("literal", "method", "negated", "default"),
    }),
    { maxLength: 2 },
  ),
  cache: fc.constantFrom("none", "none", "single", "keyed", "keyed", "if present"),
  limit: fc.option(fc.integer({ min: 1, max: 2 }), { nil: undefined, freq: 2 }),
  assumption: fc.constantFrom("none", "none", "node", "cached"),
  throws: fc.constantFrom(false, false, true),
  replaces: rarely(fc.nat(3)),
  order: rarely(fc.nat(9)),
});

export function randomNodes(seed: number, count: number): RandomNode[] {
  const node = fc.tuple(fc.array(specialization, { minLength: 1, maxLength: 6 }), fc.boolean());
  return fc.sample(fc.noBias(node), { seed, numRuns: count }).map(([all, hasFallback], index) => ({
    name: `Random${index}`,
    hasFallback,
    specializations: all.map((each, position) => ({
      ...each,
      name: `s${position}`,
      limit: each.cache === "keyed" ? each.limit : undefined,
      assumption: each.assumption === "cached" && each.cache === "none" ? "none" : each.assumption,
      replaces:
        each.replaces === undefined || position === 0 ? [] : [`s${each.replaces % position}`],
    })),
  }));
}

export const HELPERS = `
import { Assumption } from "perigord";
import { Celsius } from "./base";

export const world = { stable: new Assumption() };

/** @NeverInline */
export function show(value: unknown): string {
  return value instanceof Celsius ? \`\${value.degrees}°\` : \`\${typeof value} \${value}\`;
}

/** @NeverInline */
export function coin(salt: number, x: unknown, y: unknown): boolean {
  let hash = salt;
  for (const character of show(x) + show(y)) hash = (hash * 31 + character.charCodeAt(0)) % 1009;
  return hash % 4 !== 0;
}`;

export function sourceOf({ name, specializations, hasFallback }: RandomNode) {
  const fallback = `@Fallback fallback(x: unknown, y: unknown) { return \`fallback(\${show(x)}, \${show(y)})\`; }`;
  return `
import * as p from "perigord";
import * as base from "./base";
import * as helpers from "./helpers";

@p.NodeChild("x") @p.NodeChild("y") @p.NodeAssumptions("quiet")
export abstract class ${name} extends base.Expression {
  ${specializations.map(methodOf).join("\n")}
  ${hasFallback ? fallback : ""}
  ${[0, 1, 2, 3].map((salt) => `coin${salt}(x: unknown, y: unknown) { return coin(${salt}, x, y); }`).join("\n")}
}`
    .replace(/(?<=@)(Specialization|Fallback)|\b(int|cached|cachedIfPresent)\b/g, "p.$&")
    .replace(/\b(coin|show|world)\b/g, "helpers.$&")
    .replace(/\bCelsius\b/g, "base.$&");
}

function methodOf(each: RandomSpecialization) {
  const parameters = [`x: ${each.types[0]}`, `y: ${each.types[1]}`, "both = [x, y]"];
  const guards = each.guards.map(({ salt, form }) => {
    if (form === "literal") return `(a, b) => coin(${salt}, a, b)`;
    if (form === "default") return `(_a, _b, both) => coin(${salt}, both[0], both[1])`;
    return `"${form === "negated" ? "!" : ""}coin${salt}"`;
  });
  if (each.cache === "if present")
    parameters.push("key = cachedIfPresent(coin(9, x, y) ? show(x) : undefined)");
  else if (each.cache !== "none") parameters.push("key = cached(show(x))");
  if (each.cache === "keyed") guards.push("(x, _y, _both, key) => show(x) === key");
  if (each.assumption === "cached") parameters.push("stable = cached(world.stable)");
  const options = [
    `guards: [${guards}]`,
    `replaces: ${JSON.stringify(each.replaces)}`,
    each.throws && "rewriteOn: [p.ArithmeticException]",
    each.limit !== undefined && `limit: ${each.limit}`,
    each.order !== undefined && `order: ${each.order}`,
    each.assumption !== "none" &&
      `assumptions: ["${each.assumption === "node" ? "quiet" : "stable"}"]`,
  ];
  return `
  @Specialization({ ${options.filter(Boolean).join(", ")} })
  ${each.name}(${parameters.join(", ")}) {
    ${each.throws ? "if (!coin(7, x, y) && coin(8, x, y)) throw new p.ArithmeticException();" : ""}
    return \`${each.name}(\${show(both[0])}, \${show(y)})${each.cache === "none" ? "" : " ${key}"}\`;
  }`;
}
