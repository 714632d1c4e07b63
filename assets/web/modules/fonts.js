// Fetches fonts for other scripts ahead of their use, so that the service worker has them without a network.
const app = window.wonderpad;

const FAMILIES = {
  Arab: "notosansarabic", Deva: "notosansdevanagari", Hans: "notosanssc", Hant: "notosanstc", Hebr: "notosanshebrew",
  Jpan: "notosansjp", Kore: "notosanskr", Thai: "notosansthai",
};

function family(tag) {
  const { script, region } = new Intl.Locale(tag).maximize();
  return script === "Hant" && region === "HK" ? "notosanshk" : FAMILIES[script];
}

const fetched = new Set();

// `characters` are those of the history's names that the text fonts may lack.
export async function keep({ characters }) {
  const families = app.languages.map(family).filter(Boolean);
  if (!families.length && !characters) return;
  // Each font file's characters, by its address.
  const table = await (await fetch(`${app.root}fonts.json`)).json();
  const wanted = ([path, held]) => families.includes(path.split("/")[0]) || [...characters].some((c) => held.includes(c));
  for (const [path] of Object.entries(table).filter(wanted)) {
    if (!fetched.has(path)) await (await fetch(new URL(`${app.root}assets/fonts/${path}`, location.href))).blob();
    fetched.add(path);
  }
}
