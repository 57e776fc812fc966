/** A scene that keeps `count` sparks alive from its sixth tick on. */
export const fountain = (count, capacity = count) => ({
  gravity: [0, -9.81],
  groups: { sparks: { capacity } },
  emitters: { fountain: { group: 'sparks', rate: 10 * count, speed: [1, 2], lifetime: 0.1 } },
});
