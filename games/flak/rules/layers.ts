/** The layer bits of the battle's bodies. */
export const BUILDING = 1;
export const WALL = 2;
export const TANK = 4;
export const EMPLACEMENT = 8;
export const FUEL = 16;
/** Water, the map's edge and burnt-out gun pits: they stop tanks, and shells fly over. */
export const LOW = 32;

export const STOPS_SHELLS = BUILDING | WALL | TANK | EMPLACEMENT | FUEL;
/** All that a tank must drive round, besides other tanks. */
export const SCENERY = BUILDING | WALL | EMPLACEMENT | FUEL | LOW;
