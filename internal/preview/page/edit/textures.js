// Textures, picked by their pictures.
import { byId, element } from "../dom.js";
import { listTextures, textureURL } from "../server.js";
import * as store from "./store.js";
import { scalar } from "./value.js";

const dialog = byId("textures");

/**
 * A button that shows the texture at a path, or the first of a list.
 * @param {Path} path @param {Key} key
 */
export function textureButton(path, key) {
  const name = () => store.resolve(store.get(path).items[0] ?? store.get(path)).text;
  const picture = element("img", { alt: "" });
  const button = element("button", { className: "swatch", ariaLabel: `Pick the ${key.name}`, title: "Pick by picture" }, picture);
  button.onclick = () => pick(name(), (picked) => store.apply(() => Object.assign(store.resolve(store.get(path)), scalar(picked))));
  button.sync = () => picture.getAttribute("src") === textureURL(name()) || (picture.src = textureURL(name()));
  return button;
}

async function pick(current, picked) {
  const { builtin, files, isCut } = await listTextures();
  const tile = (name) => {
    const button = element("button", { value: name, title: name, ariaPressed: name === current, autofocus: name === current },
      element("img", { alt: "", loading: "lazy", src: textureURL(name) }), element("span", {}, name.replace(/.*\//, "")));
    button.onclick = () => {
      dialog.close();
      picked(name);
    };
    return button;
  };
  byId("builtin-textures").replaceChildren(...builtin.map(tile));
  byId("file-textures").replaceChildren(...(files ?? []).map(tile));
  const none = files ? "" : "Images in and under the effect’s folder show here.";
  byId("textures-note").textContent = isCut ? "The search stopped early. Type the path of an image that is not here." : none;
  dialog.showModal();
}
