/** A step of Perigord's own build: `node lower-framework.js packages/runtime`. */
import { lowerFramework } from "./generator";

lowerFramework(process.argv[2]);
