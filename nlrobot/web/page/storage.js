// What a browser keeps: a sign-in and whether it is muted, but nobody's work. It may refuse to.

function shelf(open) {
  const attempt = (use) => {
    try {
      return use(open());
    } catch {
      return null;
    }
  };
  return {
    get: (name) => attempt((store) => JSON.parse(store.getItem(`nlrobot.${name}`))),
    set: (name, value) => attempt((store) => store.setItem(`nlrobot.${name}`, JSON.stringify(value))),
    remove: (...names) => attempt((store) => names.forEach((name) => store.removeItem(`nlrobot.${name}`))),
  };
}

export const browser = shelf(() => localStorage);
export const tab = shelf(() => sessionStorage);
