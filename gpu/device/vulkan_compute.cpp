#include "gpu/device/vulkan_compute.h"

#include "gpu/device/vulkan_handles.h"

#include <array>
#include <list>
#include <map>

namespace meniscus::gpu {
namespace {

/// Going back to one of these compiles nothing. On software Vulkan each holds about 150 MB.
constexpr size_t kKeptVariants = 4;
constexpr quint32 kNarrowGroup = 512;

struct BoundBuffer
{
    VkDescriptorSetLayoutBinding slot;
    VkDescriptorBufferInfo buffer;
};

std::vector<BoundBuffer> boundBuffers(const std::vector<BufferSlot>& buffers)
{
    std::vector<BoundBuffer> bound;
    for (const auto& [binding, isUniform, buffer] : buffers) {
        const auto type = isUniform ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
        bound.push_back({{quint32(binding), type, 1, VK_SHADER_STAGE_COMPUTE_BIT, nullptr},
                         {handleOf(*buffer), 0, VK_WHOLE_SIZE}});
    }
    return bound;
}

struct ComputePipeline
{
    VkDescriptorSetLayout setLayout = VK_NULL_HANDLE;
    VkPipelineLayout layout = VK_NULL_HANDLE;
    VkPipeline pipeline = VK_NULL_HANDLE;
};

struct CompiledVariant
{
    quint32 variant;
    std::map<QString, std::shared_ptr<const ComputePipeline>> pipelines;
};

} // namespace

struct VulkanCompute::Binding
{
    std::shared_ptr<const ComputePipeline> pipeline;
    std::vector<BufferSlot> buffers;
    VkDescriptorPool pool = VK_NULL_HANDLE;
    VkDescriptorSet set = VK_NULL_HANDLE;
    mutable int generation = -1; ///< of the handles in the set
};

struct VulkanCompute::State
{
    VkDevice device = VK_NULL_HANDLE;
    QVulkanDeviceFunctions* vk = nullptr;
    quint32 widestGroup = 0;
    VkBool32 isOnCpu = VK_FALSE;
    int generation = 0;
    std::list<CompiledVariant> variants; ///< the one that was used last comes first

    CompiledVariant& use(quint32 variant)
    {
        const auto found = std::ranges::find(variants, variant, &CompiledVariant::variant);
        if (found == variants.end())
            variants.push_front({variant, {}});
        else
            variants.splice(variants.begin(), variants, found);
        if (variants.size() > kKeptVariants)
            variants.pop_back();
        return variants.front();
    }

    bool makeLayouts(ComputePipeline& made, const std::vector<BoundBuffer>& buffers) const
    {
        std::vector<VkDescriptorSetLayoutBinding> places;
        std::ranges::transform(buffers, std::back_inserter(places), &BoundBuffer::slot);
        auto set =
            blank<VkDescriptorSetLayoutCreateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO);
        set.bindingCount = quint32(places.size());
        set.pBindings = places.data();
        auto layout = blank<VkPipelineLayoutCreateInfo>(VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO);
        layout.setLayoutCount = 1;
        layout.pSetLayouts = &made.setLayout;
        return vk->vkCreateDescriptorSetLayout(device, &set, nullptr, &made.setLayout) == VK_SUCCESS &&
               vk->vkCreatePipelineLayout(device, &layout, nullptr, &made.layout) == VK_SUCCESS;
    }

    bool compile(ComputePipeline& made, const QShader& shader, quint32 variant) const
    {
        const QByteArray code = shader.shader({QShader::SpirvShader, 100}).shader();
        auto source = blank<VkShaderModuleCreateInfo>(VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
        source.codeSize = size_t(code.size());
        source.pCode = reinterpret_cast<const quint32*>(code.constData());
        const std::array values{widestGroup, variant, isOnCpu, std::min(widestGroup, kNarrowGroup)};
        std::array<VkSpecializationMapEntry, values.size()> places{};
        for (quint32 id = 0; id < places.size(); ++id)
            places[id] = {id, quint32(id * sizeof(quint32)), sizeof(quint32)};
        const VkSpecializationInfo constants{quint32(places.size()), places.data(), sizeof(values),
                                             values.data()};

        auto info = blank<VkComputePipelineCreateInfo>(VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO);
        info.layout = made.layout;
        info.stage.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO;
        info.stage.stage = VK_SHADER_STAGE_COMPUTE_BIT;
        info.stage.pName = "main";
        info.stage.pSpecializationInfo = &constants;
        if (vk->vkCreateShaderModule(device, &source, nullptr, &info.stage.module) != VK_SUCCESS)
            return false;
        const VkResult result =
            vk->vkCreateComputePipelines(device, VK_NULL_HANDLE, 1, &info, nullptr, &made.pipeline);
        vk->vkDestroyShaderModule(device, info.stage.module, nullptr);
        return result == VK_SUCCESS;
    }

    bool makeSet(Binding& binding, const std::vector<BoundBuffer>& buffers) const
    {
        const auto count = quint32(buffers.size());
        const std::array sizes{VkDescriptorPoolSize{VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER, count},
                               VkDescriptorPoolSize{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, count}};
        auto pool = blank<VkDescriptorPoolCreateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO);
        pool.maxSets = 1;
        pool.poolSizeCount = quint32(sizes.size());
        pool.pPoolSizes = sizes.data();
        if (vk->vkCreateDescriptorPool(device, &pool, nullptr, &binding.pool) != VK_SUCCESS)
            return false;
        auto wanted = blank<VkDescriptorSetAllocateInfo>(VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO);
        wanted.descriptorPool = binding.pool;
        wanted.descriptorSetCount = 1;
        wanted.pSetLayouts = &binding.pipeline->setLayout;
        return vk->vkAllocateDescriptorSets(device, &wanted, &binding.set) == VK_SUCCESS;
    }

    void writeSet(const Binding& binding) const
    {
        for (const BoundBuffer& bound : boundBuffers(binding.buffers)) {
            auto write = blank<VkWriteDescriptorSet>(VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET);
            write.dstSet = binding.set;
            write.dstBinding = bound.slot.binding;
            write.descriptorCount = 1;
            write.descriptorType = bound.slot.descriptorType;
            write.pBufferInfo = &bound.buffer;
            vk->vkUpdateDescriptorSets(device, 1, &write, 0, nullptr);
        }
        binding.generation = generation;
    }

    std::shared_ptr<ComputePipeline> blankPipeline() const
    {
        return {new ComputePipeline, [this](const ComputePipeline* made) {
                    vk->vkDestroyPipeline(device, made->pipeline, nullptr);
                    vk->vkDestroyPipelineLayout(device, made->layout, nullptr);
                    vk->vkDestroyDescriptorSetLayout(device, made->setLayout, nullptr);
                    delete made;
                }};
    }
};

VulkanCompute::VulkanCompute(QRhi& rhi, quint32 widestGroup) : m_state(std::make_unique<State>())
{
    const VulkanHandles handles(rhi);
    m_state->device = handles.dev;
    m_state->vk = handles.vk;
    m_state->widestGroup = widestGroup;
    m_state->isOnCpu = handles.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_CPU;
}

VulkanCompute::~VulkanCompute() = default;

std::shared_ptr<const VulkanCompute::Binding> VulkanCompute::bind(const QString& name, const QShader& shader,
                                                                  quint32 variant,
                                                                  const std::vector<BufferSlot>& buffers)
{
    State& state = *m_state;
    const std::vector<BoundBuffer> bound = boundBuffers(buffers);
    std::shared_ptr<const ComputePipeline>& pipeline = state.use(variant).pipelines[name];
    if (!pipeline) {
        const std::shared_ptr<ComputePipeline> made = state.blankPipeline();
        if (!state.makeLayouts(*made, bound) || !state.compile(*made, shader, variant))
            return {};
        pipeline = made;
    }
    const std::shared_ptr<Binding> binding(
        new Binding{.pipeline = pipeline, .buffers = buffers}, [&state](const Binding* released) {
            state.vk->vkDestroyDescriptorPool(state.device, released->pool, nullptr);
            delete released;
        });
    return state.makeSet(*binding, bound) ? binding : nullptr;
}

void VulkanCompute::forgetUnusedPipelines()
{
    for (CompiledVariant& kept : m_state->variants)
        std::erase_if(kept.pipelines, [](const auto& named) { return named.second.use_count() <= 1; });
}

void VulkanCompute::forgetHandles()
{
    ++m_state->generation;
}

void VulkanCompute::dispatch(VkCommandBuffer native, const Binding& binding, quint32 columns,
                             quint32 rows) const
{
    QVulkanDeviceFunctions& vk = *m_state->vk;
    if (binding.generation != m_state->generation)
        m_state->writeSet(binding);
    vk.vkCmdBindPipeline(native, VK_PIPELINE_BIND_POINT_COMPUTE, binding.pipeline->pipeline);
    vk.vkCmdBindDescriptorSets(native, VK_PIPELINE_BIND_POINT_COMPUTE, binding.pipeline->layout, 0, 1,
                               &binding.set, 0, nullptr);
    vk.vkCmdDispatch(native, columns, rows, 1);
}

} // namespace meniscus::gpu
