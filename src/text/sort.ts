const FEW = 24;

/** A stable sort in place. The built-in one takes longer to set up than a document's few items take to order. */
export function sortFew<Item>(items: Item[], order: (a: Item, b: Item) => number): Item[] {
  if (items.length > FEW) return items.sort(order);
  for (let i = 1; i < items.length; i++) {
    const item = items[i];
    let at = i;
    for (; at > 0 && order(items[at - 1], item) > 0; at--) items[at] = items[at - 1];
    items[at] = item;
  }
  return items;
}
