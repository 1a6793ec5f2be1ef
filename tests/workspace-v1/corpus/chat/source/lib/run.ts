export function calculate(formula: string) {
  const result = eval(
    formula,
  );
  return result;
}

export function constant() {
  return eval("1 + 1");
}

export function log(user: { id: string }) {
  console.log(user.id);
}
