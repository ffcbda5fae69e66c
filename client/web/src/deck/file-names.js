// The words that a photo's file gives its card. It touches neither the page nor the network.

/** What cameras, browsers and paint programs call a file, in the pages' languages. */
const stock = [
  "^(img|pic|dsc|scan|file|default|thumbnail|original|output|maxresdefault|bild|obraz|unknown)$",
  "image|imagem|immagine|photo|foto|picture|render|download|screen ?(shot|cap)|snapshot|captur|clipboard|pasted",
  "untitled|unnamed|bildschirm|unbenannt|herunterladen|sin t[ií]tulo|descarga|sans titre|t[eé]l[eé]charge",
  "schermata|senza (titolo|nome)|sem t[ií]tulo|baixados|zrzut|bez (tytułu|nazwy)|pobrane|знімок|снимок|зображення",
  "без (назви|імені|названия)|завантаж|لقطة|بدون عنوان|تنزيل|スクリーン|無題|名称未設定|ダウンロード|画像|截屏|截图|未命名|无标题|下载|图片",
];
const unchosen = new RegExp(stock.join("|"), "iu");

/** A name is words if a person chose it, and not a program. @param {string} name */
export function wordsOfFile(name) {
  const stem = name
    .normalize()
    .replace(/\.\w+$/, "")
    .replace(/_/g, " ");
  return /^[\p{L}\p{M} '’-]{1,30}$/u.test(stem) && !unchosen.test(stem) ? stem : "";
}
