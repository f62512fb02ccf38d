"""Print the dissertation's tables beside the computed ones.

python experiments/dissertation_tables.py
"""

import ocrfix

if __name__ == "__main__":
    for table in ocrfix.reproduce():
        print(table, end="\n\n\n")
