// The first argument of the guest's one entry point. As an object, they would have to be built in every context.

export const start = 0;
export const deliver = 1;
export const next = 2;
export const unhandled = 3;
export const finish = 4;
export const drain = 5;
export const places = 6;
export const furnish = 7;
export const glance = 8;
export const firstPiece = 9;
export const piece = 10;
