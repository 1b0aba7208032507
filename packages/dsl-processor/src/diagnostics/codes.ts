/** Every build error, with its code. A code is never changed or reused. docs/errors.md has each. */
export const ERROR_CODES = {
  badProject: "PG001",
  syntaxError: "PG002",
  notConstant: "PG003",
  foreignFile: "PG004",

  differentArities: "PG101",
  arityMismatch: "PG102",
  privateMember: "PG103",
  openAbstractMember: "PG104",
  noExecute: "PG105",
  badReturnType: "PG106",
  notExported: "PG107",
  badNodeClass: "PG108",
  nameClash: "PG109",
  badSignature: "PG110",
  cannotBeUncached: "PG111",

  unreachable: "PG201",
  badOrder: "PG202",
  repeatedOrder: "PG203",
  missingReplaced: "PG204",
  laterReplaced: "PG205",
  circularReplaces: "PG206",

  unknownGuard: "PG301",
  guardNotBoolean: "PG302",
  guardParameters: "PG303",
  cacheOrder: "PG304",
  badLimit: "PG305",
  cacheOverflow: "PG306",

  undeclaredAssumption: "PG401",
  notAnAssumption: "PG402",
  dynamicAssumption: "PG403",

  rewriteOnNotClass: "PG501",
  rewriteOnRepeated: "PG502",
  rewriteOnLast: "PG503",

  twoFallbacks: "PG601",
  guardedFallback: "PG602",
  narrowFallback: "PG603",

  childNotNode: "PG701",
  badExecuteWith: "PG702",
  badShortCircuit: "PG703",
  badCast: "PG704",
  badTypeCheck: "PG705",
  uncheckableType: "PG706",
  badTypeSystem: "PG707",
  untypedField: "PG708",
} as const;

export type ErrorName = keyof typeof ERROR_CODES;
export type ErrorCode = (typeof ERROR_CODES)[ErrorName];
