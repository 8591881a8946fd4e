/** `Object.assign`, for fields that the target has. With that function's own type, a misspelt field compiles. */
export const assign: <Target extends object>(target: Target, fields: Partial<NoInfer<Target>>) => Target =
  Object.assign;
