/** The version of Perigord. Generated code and its IR run only on the version that wrote them. */
export const VERSION = "0.2.0";
