"""History says where and how each change was made, cards outlast a restart, and scenes split."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    for name in ("scene", "round", "card", "seen_in"):
        op.add_column("entries", sa.Column(name, sa.Integer()))
    op.add_column("entries", sa.Column("snapshots", sa.Text()))
    op.add_column("campaigns", sa.Column("channel_id", sa.BigInteger()))
    op.create_table(
        "split_scenes",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("details", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name="fk_split_scenes_campaign_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", "id", name="pk_split_scenes"),
    )
    op.create_table(
        "posted_cards",
        sa.Column("campaign_id", sa.Integer(), nullable=False),
        sa.Column("details", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["campaign_id"], ["campaigns.id"], name="fk_posted_cards_campaign_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("campaign_id", name="pk_posted_cards"),
    )
