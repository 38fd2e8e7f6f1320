"""History says where each change was made and how it left people, and posted cards outlast a restart."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    for name in ("scene", "round", "card"):
        op.add_column("entries", sa.Column(name, sa.Integer()))
    op.add_column("entries", sa.Column("snapshots", sa.Text()))
    op.create_table(
        "posted_cards",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("details", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name="fk_posted_cards_campaign_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", name="pk_posted_cards"),
    )
