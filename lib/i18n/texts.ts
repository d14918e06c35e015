/** The texts of an area. One that names what a run's records stand for is a function of those words. */
export type Worded<Area> = Area extends (words: never) => infer Result ? Result : Area;

type Shape<English> = {
  [Key in keyof English]: English[Key] extends string ? string : Shape<English[Key]>;
};

/** The shape of an English area, which its translation must have too: no text missing, none extra. */
export type Texts<English> = Shape<Worded<English>>;
