type Issue = { message: string; path?: readonly PropertyKey[] };

/** What every zod since 3.0 has. Standard Schema came only with 3.24. */
export interface ItemSchema {
  safeParseAsync(item: unknown): Promise<{ success: boolean; data?: unknown; error?: { issues: readonly Issue[] } }>;
}

const MOST_ISSUES_TOLD = 5;

/** The item as the schema gives it back, or what is wrong with it. */
export async function checkItem(schema: ItemSchema, item: unknown): Promise<{ item: unknown } | { problems: string }> {
  const { data, error } = await schema.safeParseAsync(item);
  return error ? { problems: error.issues.slice(0, MOST_ISSUES_TOLD).map(describeIssue).join('; ') } : { item: data };
}

function describeIssue({ message, path = [] }: Issue): string {
  return path.length > 0 ? `Field "${path.map(String).join('.')}": ${message}` : message;
}
