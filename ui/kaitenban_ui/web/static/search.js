// As the engine's names.sort_key: width, case, spaces and the two kinds of kana make no difference.
export function searchKey(text) {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/ß/g, "ss")
    .replace(/[\s\p{Default_Ignorable_Code_Point}]/gu, "")
    .replace(/[ァ-ヶヽヾ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) - 0x60));
}
