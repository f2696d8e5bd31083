from rest_framework import serializers

from annotator.job_kinds import JobKind
from annotator.models import Job
from annotator.services.jobs import workers


class JobSerializer(serializers.ModelSerializer):
    class Meta:
        model = Job
        fields = [
            "id",
            "project",
            "kind",
            "subject",
            "state",
            "stage",
            "done",
            "total",
            "message",
            "problems",
            "result",
            "created_at",
        ]


class JobDetailSerializer(JobSerializer):
    lacks_a_worker = serializers.SerializerMethodField(help_text="Nothing can run it just now.")

    class Meta(JobSerializer.Meta):
        fields = [*JobSerializer.Meta.fields, "lacks_a_worker"]

    def get_lacks_a_worker(self, job: Job) -> bool:
        return job.is_active and workers.lack_a_worker([job.kind])


class JobQuery(serializers.Serializer):
    kind = serializers.ChoiceField(JobKind.values, required=False)
    state = serializers.ChoiceField(Job.State.values, required=False)
