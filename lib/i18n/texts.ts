/** The shape of an English area, which its translation must have too: no text missing, none extra. */
export type Texts<English> = {
  [Key in keyof English]: English[Key] extends string ? string : Texts<English[Key]>;
};
