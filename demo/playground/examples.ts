import cloth from './examples/cloth.json?raw';
import formula from './examples/formula.json?raw';
import galaxy from './examples/galaxy.json?raw';
import sand from './examples/sand.json?raw';
import sparks from './examples/sparks.json?raw';
import water from './examples/water.json?raw';

/** Scenes to start from, as text, by caption. The playground opens on the first. */
export const EXAMPLES = {
  Sparks: sparks,
  Formula: formula,
  Galaxy: galaxy,
  Sand: sand,
  Water: water,
  Cloth: cloth,
};
