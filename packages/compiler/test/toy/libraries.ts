import { Child, ExportLibrary, type Frame, Library, LibraryNode } from "perigord";
import { Compound } from "./nodes";

export class Sizes extends Library {
  size(receiver: unknown): number {
    return this.unsupported(receiver);
  }

  isEmpty(receiver: unknown): boolean {
    return this.size(receiver) === 0;
  }
}

export class Range {
  constructor(readonly end: number) {}

  count(): number {
    return this.end;
  }
}

export class NamedRange extends Range {}
export class ClosedRange extends Range {}

@ExportLibrary(Range)
export class RangeSizes extends Sizes {
  override size(range: Range): number {
    return range.count();
  }
}

@ExportLibrary(ClosedRange)
export class ClosedRangeSizes extends RangeSizes {
  override size(range: Range): number {
    return super.size(range) + 1;
  }
}

@ExportLibrary(String)
export class StringSizes extends Sizes {
  override size(text: string): number {
    return text.length;
  }
}

export class Size extends Compound {
  @Child private sizes = new LibraryNode(Sizes);

  execute(frame: Frame): number | "empty" {
    const value = this.parts[0].execute(frame);
    const sizes = this.sizes.of(value);
    return sizes.isEmpty(value) ? "empty" : sizes.size(value);
  }
}
