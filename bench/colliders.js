// fourbeat's colliders for the scenes' walls.

export const plane = (point, normal) => ({ shape: 'plane', point, normal });

/** The floor and sides of an open box, with its inner corner at (`corner`, `corner`). */
export const boxPlanes = ({ width }, corner = 0) => ({
  floor: plane([corner, corner], [0, 1]),
  left: plane([corner, corner], [1, 0]),
  right: plane([corner + width, corner], [-1, 0]),
});
