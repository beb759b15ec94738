// Files and whole folders, from a file field or a drop, copied so that later edits cannot spoil them.

import { t } from "./wording.js";

export class FileError extends Error {}

const settled = (call) => new Promise(call);

async function inside(entry) {
  if (entry.isFile)
    return [{ path: entry.fullPath.slice(1), file: await settled(entry.file.bind(entry)) }];
  const [reader, found] = [entry.createReader(), []];
  for (let batch; (batch = await settled(reader.readEntries.bind(reader))).length;)
    for (const each of await Promise.all(batch.map(inside))) found.push(each);
  return found.flat();
}

function listed(from) {
  const entries = [...(from.items ?? [])].map((item) => item.webkitGetAsEntry?.());
  if (entries.some((entry) => entry?.isDirectory)) return entries.filter(Boolean).map(inside);
  return [...from.files].map((file) => ({ path: file.webkitRelativePath || file.name, file }));
}

/** What a field or a DataTransfer holds, as [{ path, file }] in order of path. Or a FileError. */
export async function pickedFiles(from, mostBytes, { copy = true } = {}) {
  let picked;
  try {
    picked = (await Promise.all(listed(from))).flat();
    const size = picked.reduce((sum, { file }) => sum + file.size, 0);
    if (size > mostBytes) {
      const [most, given] = [mostBytes, size].map((bytes) => Math.ceil(bytes / 1e6));
      throw new FileError(
        t("The limit is {most} MB in an upload; this has {given} MB.", { most, given }),
      );
    }
    for (const each of copy ? picked : []) {
      const { file } = each;
      each.file = new File([await file.arrayBuffer()], file.name, file);
    }
  } catch (error) {
    if (error instanceof FileError) throw error;
    throw new FileError(
      t("This could not be read from your disk. Choose it again, or zip it first."),
    );
  }
  if (!picked.length) throw new FileError(t("This folder holds no files."));
  return picked.sort((a, b) => (a.path < b.path ? -1 : 1));
}

/** Hand `take` a file field when files are picked in it, or what is dropped anywhere on the page. */
export function onDropOrPick(field, take) {
  field.addEventListener("change", async () => {
    if (field.files.length) await take(field);
    field.value = "";
  });
  for (const type of ["dragover", "drop"]) {
    document.addEventListener(type, (event) => {
      if (!event.dataTransfer.types.includes("Files")) return;
      event.preventDefault();
      if (type === "drop") take(event.dataTransfer);
    });
  }
}
