// `inspect` opens the files of a folder, since a V1 checkpoint may have any name. Over a network, a thousand of them
// would take minutes. So the items of a large folder are told by their names, and a V1 checkpoint when it is opened.

import { DATA_SHARD, hasSafetensorsName } from "../../files/find/names.ts";
import { isWeightIndex } from "../../files/find/safetensors.ts";
import { childPath } from "../../files/io/paths.ts";
import type { Context } from "../context.ts";
import { DEEPEST_ONLY_ITEM, folderSubject, itemsOf } from "../identify.ts";
import { type Place, placeAt } from "../place.ts";
import { savedModelIn } from "../saved-model.ts";
import { snapshotIn } from "../snapshot.ts";
import type { Subject } from "../subject.ts";

const MOST_OPENED = 32;

/** Whether a file of this name may be one item together with others. */
function isPart(name: string): boolean {
  return name.endsWith(".index") || DATA_SHARD.test(name) || isWeightIndex(name) || hasSafetensorsName(name);
}

/** Undefined unless the place is a large folder, or one that holds nothing but such a folder. */
export async function largeFolder(place: Place, context: Context, depth = 0): Promise<Subject | undefined> {
  const { root, path } = place;
  const names = (await root.finder.isFolder(path)) ? await root.finder.names(path) : [];
  const placeOf = (name: string): Place => placeAt(root, childPath(path, name));
  let subject: Subject | undefined;
  if (names.length === 1 && depth < DEEPEST_ONLY_ITEM)
    subject = await largeFolder(placeOf(names[0]), context, depth + 1);
  else if (names.length > MOST_OPENED) {
    const items = [
      ...(await itemsOf(place, names.filter(isPart))),
      ...names.filter((name) => !isPart(name)).map(placeOf),
    ];
    items.sort((a, b) => (a.path < b.path ? -1 : 1));
    subject =
      (await savedModelIn(place, context)) ??
      (await snapshotIn(place, context)) ??
      folderSubject(place, items, context);
  }
  return subject && { ...subject, folder: place };
}
