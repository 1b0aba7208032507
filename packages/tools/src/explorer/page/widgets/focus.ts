/**
 * Runs `redraw`, which replaces what is in `parent`. If the focus was in there, it goes to what
 * now stands in the same place, or else to the nearest element around that place.
 */
export function keepingFocus(parent: Element, redraw: () => void): void {
  const focused = document.activeElement;
  if (focused === null || focused === parent || !parent.contains(focused)) return redraw();
  const path: number[] = [];
  for (let each = focused; each !== parent; each = each.parentElement!)
    path.unshift([...each.parentElement!.children].indexOf(each));
  redraw();
  if (parent.contains(document.activeElement)) return;
  const heir = path.reduce<Element | undefined>((each, index) => each?.children[index], parent);
  if (heir?.tagName === focused.tagName) (heir as HTMLElement).focus({ preventScroll: true });
  if (heir === document.activeElement) return;
  parent.closest<HTMLElement>("[tabindex]")?.focus({ preventScroll: true });
}
